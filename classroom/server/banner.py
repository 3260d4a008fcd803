"""What the server prints once it is ready."""

from ipaddress import ip_address

from django.conf import settings
from django.shortcuts import resolve_url
from django.utils.translation import gettext as _

from classroom.web.address import base_url, public_host


def banner(host: str, port: int, data_place: str, welcome_path: str | None) -> str:
    local = base_url("127.0.0.1" if ip_address(host).is_unspecified else host, port)
    lines = [_("Stateside is running. Press Ctrl-C to stop it."), ""]

    if settings.STATESIDE_URL:
        local = settings.STATESIDE_URL
        lines += [_("Students open:"), f"    {local}"]
    elif public := public_host(host):
        lines += [_("Students open:"), f"    {base_url(public, port)}"]
    elif ip_address(host).is_loopback:
        lines += [_("Students open (on this computer only):"), f"    {local}"]
    else:
        lines += [_("Students open (on this computer, until it joins a network):"), f"    {local}"]

    if welcome_path:
        lines += [_("Create the first teacher with this one-time link:")]
        lines += [f"    {local}{welcome_path}"]
    else:
        lines += [_("Teachers sign in at:"), f"    {local}{resolve_url(settings.LOGIN_URL)}"]
    if not (local.startswith("https:") or settings.STATESIDE_ALLOW_HTTP_TEACHERS):
        lines += [_("Without HTTPS, teachers' pages open only on this computer.")]

    return "\n".join([*lines, _("Your data is in:"), f"    {data_place}"])
