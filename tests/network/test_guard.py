from ipaddress import ip_address

import pytest

from worker.network.client import parse_url
from worker.network.guard import check_url, is_public
from worker.runtime.errors import Unreachable

PRIVATE = """
0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.169.254 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255
:: ::1 fc00::1 fe80::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1 2001:db8::1
"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_a_private_address_is_private_in_any_disguise(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["1.2.3.4", "172.32.0.1", "2600::1", "::ffff:1.2.3.4", "64:ff9b::102:304"])
def test_a_public_address_is_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "127.1", "2130706433", "127.0.0.1.", "0177.0.0.1", "[::1]", "[::ffff:7f00:1]", "a@127.0.0.1:8"],
)
def test_a_private_address_in_a_url_is_refused_however_it_is_written(host):
    with pytest.raises(Unreachable):
        check_url(parse_url(f"https://{host}/"))
