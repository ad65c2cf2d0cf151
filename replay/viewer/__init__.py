"""One game as a web page that needs no other file."""

from replay.viewer.page_html import get_content_security_policy
from replay.viewer.renderer import view

__all__ = ["get_content_security_policy", "view"]
