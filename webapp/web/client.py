"""What a request says of where it comes from: an IP address, a browser and a system."""

from ipaddress import IPv6Address, IPv6Network, ip_address

from flask import request

from webapp.services.accounts.registration import Applicant
from webapp.web import csrf
from webapp.web.forms import Form, Text

# By a word of the User-Agent header. The first match wins, since most name later ones too.
_BROWSERS = {
    "Line/": "LINE",
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


class Credentials(Form, frozen=True):
    username: Text = ""
    password: Text = ""


def ip() -> str:
    """Give the IP address that rates are counted by. A household's IPv6 addresses count as one."""
    try:
        found = ip_address(request.remote_addr or "")
    except ValueError:
        return "unknown"
    if isinstance(found, IPv6Address):
        return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False))
    return str(found)


def device() -> str:
    """Name the browser and its system, such as "Safari · iPhone", as far as is known."""
    header = request.user_agent.string
    browsers = [name for word, name in _BROWSERS.items() if word in header]
    systems = [name for word, name in _SYSTEMS.items() if word in header]
    return " · ".join(browsers[:1] + systems[:1])


def applicant(form: Credentials) -> Applicant:
    return Applicant(form.username, form.password, ip(), device(), csrf.browser_secret())
