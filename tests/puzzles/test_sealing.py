import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.properties import mutations, seeded
from worker.ipuz import MAX_DOCUMENT_BYTES
from worker.puzzles.sealing import KeyRing, SealError

AUTHOR = "did:web:example.com"
KEYS = KeyRing().with_new_key()
TOKEN = KEYS.seal("Boötes", AUTHOR)


def header_of(token):
    return json.loads(base64.urlsafe_b64decode(token.partition(".")[0] + "=="))


def with_header(**changes):
    header = base64.urlsafe_b64encode(json.dumps(header_of(TOKEN) | changes).encode()).decode().rstrip("=")
    return f"{header}.{TOKEN.partition('.')[2]}"


def test_the_public_key_seals_a_document_of_the_largest_size():
    public, text = KeyRing.loads(json.dumps(KEYS.jwks(private=False)), private=False), "x" * MAX_DOCUMENT_BYTES
    token = public.seal(text, AUTHOR)
    assert header_of(token).items() >= {"alg": "ECDH-ES", "enc": "A256GCM", "kid": KEYS.kids[0], "sub": AUTHOR}.items()
    assert KEYS.open(token, AUTHOR).text == text


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: KEYS.seal("x", "did:web:example.org"), "sealed-wrong-author"),
        (lambda: KeyRing().with_new_key().seal("x", AUTHOR), "sealed-unknown-key"),
        (lambda: with_header(zip="DEF"), "sealed-compressed"),
        (lambda: with_header(alg="dir"), "sealed-header"),
        (lambda: with_header(sub=None), "sealed-header"),
        (lambda: with_header(epk={"kty": "EC"}), "sealed-altered"),
        (lambda: with_header(extra=1), "sealed-altered"),
        (lambda: TOKEN.rpartition(".")[0], "sealed-malformed"),
        (lambda: KEYS.seal("Boötes".encode("utf-16"), AUTHOR), "sealed-encoding"),
        (lambda: KEYS.seal("x" * 2 * MAX_DOCUMENT_BYTES, AUTHOR), "sealed-too-large"),
    ],
)
def test_a_token_that_does_not_open_gives_its_reason(make, code):
    with pytest.raises(SealError) as raised:
        KEYS.open(make(), AUTHOR)
    assert raised.value.code == code


def test_rewriting_sub_does_not_move_a_token_to_another_repo():
    with pytest.raises(SealError, match="altered"):
        KEYS.open(with_header(sub="did:web:example.org"), "did:web:example.org")


@seeded
@given(data=st.data())
def test_a_changed_token_never_opens_to_another_text(data):
    try:
        opened = KEYS.open(data.draw(mutations(TOKEN.encode())).decode("latin-1"), AUTHOR)
    except SealError:
        return
    assert opened.text == "Boötes"


@pytest.mark.parametrize("text", ["", "[]", '{"keys": []}', '{"keys": [{}]}', json.dumps(KEYS.jwks(private=False))])
def test_a_key_file_must_hold_private_keys(text):
    with pytest.raises(ValueError, match=r"^it "):
        KeyRing.loads(text, private=True)


OURS, OTHER = (KeyRing().with_new_key().jwks(private=False)["keys"][0] for _ in range(2))
UNMARKED = {name: value for name, value in OTHER.items() if name not in ("use", "alg")}
NOT_FOR_SEALING = [
    UNMARKED | {"use": "sig"},
    UNMARKED | {"alg": "ES256"},
    UNMARKED | {"key_ops": ["verify"]},
    OTHER | {"crv": "secp256k1"},
    {"kty": "RSA", "use": "enc"},
    "not a key",
]


def test_a_key_that_is_marked_for_encryption_seals_before_one_that_is_unmarked():
    # WebCrypto exports a public key with no operations.
    ring = KeyRing.for_sealing({"keys": [*NOT_FOR_SEALING, UNMARKED, OURS | {"key_ops": []}]})
    assert header_of(ring.seal("Boötes", AUTHOR))["kid"] == OURS["kid"]
    assert KeyRing.for_sealing({"keys": [*NOT_FOR_SEALING, UNMARKED]}).kids == [OTHER["kid"]]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (NOT_FOR_SEALING, "no P-256 key for encryption"),
        ([OURS | {"x": "AAAA"}], "malformed"),
        ([OURS | {"kid": 7}], "malformed"),
        (None, "not a JWK Set"),
    ],
)
def test_a_set_without_a_key_to_seal_to_is_refused_with_the_cause(keys, cause):
    with pytest.raises(ValueError, match=cause):
        KeyRing.for_sealing({"keys": keys})
