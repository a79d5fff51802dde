from .panel import Tab

TABS: tuple[Tab, ...] = ()
