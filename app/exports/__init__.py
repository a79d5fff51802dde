"""Results to take away. Tables and figures are the panels' own, so a new panel needs nothing here."""
