"""Tests run in several processes, and no two of them may be given the same port."""

import socket

import pytest

from deploy.local_network import free_port, reserve_port


def test_a_free_port_is_not_handed_out_again_but_a_server_can_take_it():
    port = free_port()
    with pytest.raises(OSError, match="in use"):
        reserve_port(port)
    with socket.create_server(("127.0.0.1", port)) as server, socket.create_connection(("127.0.0.1", port)):
        server.accept()[0].close()
