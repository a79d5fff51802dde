"""The headers and compression of every answer."""

import gzip

from flask import Flask, Response, g, request

# Plotly adds an empty <style> element and fills it through the CSSOM.
EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": f"'self' {EMPTY_STYLE}",
    "img-src": "'self' blob: data:",
    "connect-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
}
COMPRESSED_TYPES = ("text/html", "application/json")
SMALLEST_COMPRESSED = 1400


def widen_policy(additions: dict[str, str]) -> None:
    """Add sources to this one answer's content security policy."""
    g.policy_additions = additions


def _add_headers(response: Response) -> Response:
    additions = g.get("policy_additions", {})
    directives = (" ".join(filter(None, (name, POLICY.get(name), additions.get(name)))) for name in POLICY | additions)
    response.headers.setdefault("Content-Security-Policy", "; ".join(directives))
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.headers.setdefault("Cache-Control", "private, no-cache") == "private, no-cache":
        response.vary.add("Accept-Language")
    return response


def _compress(response: Response) -> Response:
    if response.mimetype in COMPRESSED_TYPES and (response.content_length or 0) >= SMALLEST_COMPRESSED:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), 2))
            response.content_encoding = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_add_headers)
    app.after_request(_compress)
