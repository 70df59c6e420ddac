import re

import pytest

from deploy.local_network import ROOT
from worker.runtime.errors import SetupError
from worker.settings import load_settings
from worker.settings.loading import setting_names

EXAMPLE = (ROOT / "config/worker.example.toml").read_text("utf-8")
LEAST = "[authors]\nallow = []\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "worker.toml").write_bytes(text.encode(encoding))
        return load_settings(tmp_path / "worker.toml")

    return load


def test_the_example_names_every_setting_and_no_other():
    names, section = [], ""
    for heading, key in re.findall(r"^(?:# )?(?:\[([a-z.]+)\]|(\w+) = )", EXAMPLE, re.MULTILINE):
        section = f"{heading}." if heading else section
        names += [section + key] if key else []
    assert sorted(names) == sorted(setting_names())


def test_the_example_shows_the_defaults(load):
    least, uncommented = load(LEAST), load(re.sub(r"^# (key_file|directory)", r"\1", EXAMPLE, flags=re.MULTILINE))
    assert load(EXAMPLE) == least
    assert (uncommented.key_file, uncommented.directory) == (least.key_file, least.directory)


def test_relative_paths_start_at_the_files_folder(load, tmp_path):
    settings = load(f'data_dir = "state"\n{LEAST}[database]\nurl = "sqlite:///other.db"\n[publish]\ndirectory = ""')
    assert (settings.key_file, settings.database_url) == (
        tmp_path / "state/keys.json",
        f"sqlite:///{tmp_path}/other.db",
    )
    assert settings.outputs == ()


def test_variables_override_single_keys(load, monkeypatch):
    variables = {
        "TIMEZONE": "Europe/Paris",
        "AUTHORS__ALLOW": '["*"]',
        "AUTHORS__DENY": "did:web:example.com did:web:example.org",
        "PUBLISH__UNCONFIRMED_WAIT": "inf",
        "PUBLISH__PDS__PASSWORD": "1234",
        "API__TOKEN": "5678" * 6,
        "WORKER_PORT": "set by something else",
    }
    for name, value in variables.items():
        monkeypatch.setenv(f"PUZZLING_{name}", value)
    settings = load(f'{LEAST}[publish.pds]\nurl = "http://127.0.0.1:1"\nidentifier = "site"\npassword = "old"')
    assert (settings.timezone, settings.policy.anyone, len(settings.authors.deny)) == ("Europe/Paris", True, 2)
    assert settings.publish.unconfirmed_wait == float("inf")
    assert [secret.get_secret_value() for secret in (settings.publish.pds.password, *settings.api.token)] == [
        "1234",
        "5678" * 6,
    ]


def test_secrets_come_from_files_and_stay_out_of_reprs(load, tmp_path, monkeypatch):
    tokens = ["hunter2" * 4, "hunter3" * 4]
    (tmp_path / "tokens").write_text("\n".join(tokens) + "\n", "utf-8-sig", newline="\r\n")
    (tmp_path / "url").write_text("postgresql://u:hunter2@127.0.0.1/d\n")
    monkeypatch.setenv("PUZZLING_API__TOKEN_FILE", "tokens")
    settings = load(f'{LEAST}[api]\ntoken = "old"\n[database]\nurl_file = "url"')
    assert [token.get_secret_value() for token in settings.api.token] == tokens
    assert settings.database_url == "postgresql://u:hunter2@127.0.0.1/d"
    assert "hunter" not in repr(settings)


@pytest.mark.parametrize("setting", ["api.token", "database.url", "network.proxy", "webhook.secret"])
def test_an_empty_secret_file_is_refused(load, tmp_path, setting):
    (tmp_path / "secret").write_text("\n")
    with pytest.raises(SetupError, match=f"{setting}_file .* is empty"):
        load(f'{setting}_file = "secret"\n{LEAST}')


@pytest.mark.parametrize(
    ("source", "relay"),
    [
        ('url = "wss://relay.example.com/"', "https://relay.example.com"),
        ('kind = "jetstream"\nurl = "wss://jetstream.us-east.bsky.network"', "https://bsky.network"),
        ('kind = "jetstream"\nurl = "wss://Jetstream2.us-west.bsky.network/subscribe"', "https://bsky.network"),
        ('kind = "jetstream"\nurl = "wss://jetstream.us-east.bsky.network"\nrelay_url = ""', None),
        ('kind = "jetstream"\nurl = "wss://example.com"\nrelay_url = "https://example.org"', "https://example.org"),
    ],
)
def test_a_firehose_and_blueskys_jetstream_imply_their_relay(load, source, relay):
    assert load(f"{LEAST}[source]\n{source}").source.relay == relay


@pytest.mark.parametrize("host", ["jetstream.example.com", "jetstream.us-east.bsky.network.example.com"])
def test_another_jetstream_needs_its_relay_named(load, host):
    with pytest.raises(SetupError, match=r"source\.relay_url: required with this Jetstream host"):
        load(f'{LEAST}[source]\nkind = "jetstream"\nurl = "wss://{host}"')


def test_no_secret_that_the_manual_or_the_examples_spell_out_is_accepted(load):
    files = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("config/*"), *ROOT.glob("deploy/*.*")]
    text = "".join(file.read_text("utf-8") for file in files)
    tokens = re.findall(r"""(?:\btoken = "|API__TOKEN[=:] ?"?)([\w-]+)""", text)
    webhook_secrets = re.findall(r"""(?:\bsecret = "|WEBHOOK__SECRET[=:] ?"?)([\w+/=-]+)""", text)
    assert tokens
    assert webhook_secrets
    for token in tokens:
        with pytest.raises(SetupError, match=r"api\.token"):
            load(f'{LEAST}[api]\ntoken = "{token}"')
    for secret in webhook_secrets:
        with pytest.raises(SetupError, match=r"webhook\.secret"):
            load(f'{LEAST}[webhook]\nurl = "https://example.com"\nsecret = "{secret}"')


def test_a_file_saved_on_windows_gives_the_same_settings(load):
    assert load(EXAMPLE.replace("\n", "\r\n"), "utf-8-sig") == load(EXAMPLE)
    with pytest.raises(SetupError, match="not UTF-8"):
        load(EXAMPLE, "utf-16")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "authors.allow is required"),
        ("[authors]\nalow = []", "authors.alow is not a setting; did you mean authors.allow?"),
        ("[autors]\nallow = []", "did you mean authors?"),
        (LEAST + 'timezone = "UTC"', "authors.timezone is not a setting; did you mean timezone?"),
        ('token = "hunter2"\n' + LEAST, "did you mean api.token?"),
        ('[authors]\nallow = ["ann.test"]', "authors.allow: expected a DID"),
        ('timezone = "Europe/Pariss"\n' + LEAST, "did you mean Europe/Paris?"),
        (LEAST + '[source]\nurl = "https://u:hunter2@127.0.0.1"', "source.url: expected a URL that starts wss://"),
        (LEAST + '[source]\nkind = "tap"', "source.kind: expected 'firehose' or 'jetstream'"),
        (LEAST + '[network]\nproxy = "socks5://u:hunter2@127.0.0.1:1"', "network.proxy: expected a proxy's URL"),
        (LEAST + '[network]\nproxy = "http://u:hunter2%E2%82%AC@127.0.0.1:1"', "network.proxy: expected a proxy's URL"),
        (LEAST + 'deny = ["at://ann.test/us.puzzling.puzzle/p"]', "authors.deny: expected a DID, not a handle; `puzz"),
        (LEAST + '[database]\nurl = "mysql://u:hunter2@127.0.0.1"', "database.url: expected a URL"),
        (LEAST + "[publish]\nunconfirmed_wait = nan", "publish.unconfirmed_wait: expected"),
        (LEAST + '[publish.pds]\npassword = "hunter2"', "publish.pds.url is required"),
        (LEAST + '[api]\nlisten = "8080"', "api.listen: expected HOST:PORT"),
        (LEAST + f'[api]\ntoken = ["{"x" * 24}", "{"hunter2":x<23}"]', "api.token: expected at least 24 characters"),
        (LEAST + '[api]\ntoken = "hunter2 hunter2 hunter2 hunter2"', "`openssl rand -hex 24` makes one"),
        (LEAST + '[api]\ntoken_file = "missing"', "cannot read api.token_file"),
        (LEAST + '[api]\ntoken = "hunter2"\ntoken_file = "x"', "keep one"),
        (LEAST + "[api]\ntoken = hunter2", "line 4"),
    ],
)
def test_an_error_names_the_key_and_what_was_expected_but_not_the_value(load, text, message):
    with pytest.raises(SetupError) as raised:
        load(text)
    assert message in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("token = “hunter2”", "a curly quote"),
        ('token = "hunter2”', "a curly quote"),
        ("token = 'hunter2’  # Ann’s", "a curly quote"),
        ('token = ["hunter2”, "hunter2"]', "a curly quote"),
        ('token = "“hunter2”"', "a curly quote"),
        ('token\u00a0= "hunter2"', "an invisible character (no-break space)"),
        ('token = "hunter2"\u200b', "an invisible character (zero width space)"),
        ("guesses_per_minute = in\u2060f", "an invisible character (word joiner)"),
        ('\ufefftoken = "hunter2"', "an invisible character (byte order mark)"),
        (f'token = "{"hunter2" * 4}\u200b"', "an invisible character (zero width space)"),
        ('service_did = "did:web:example.com\u202c"', "an invisible character (pop directional formatting)"),
        ("```toml", "a code fence"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_mistake_from_pasting_is_named_with_its_line_but_not_its_value(load, pasted, cause, line_end):
    with pytest.raises(SetupError) as raised:
        load(f"# The “site”\n{LEAST}[api]\n{pasted}\n".replace("\n", line_end))
    assert f"line 5 has {cause}" in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("source.url", "wss://127.0.0.1/"),
        ("webhook.url", "http://127.0.0.1/hook"),
        ("database.url", "postgresql://u:hunter2@127.0.0.1/d"),
        ("publish.pds.identifier", "site.test"),
        ("publish.pds.password", "hunter2"),
    ],
)
def test_an_invisible_character_after_an_address_or_a_login_is_refused(load, setting, value):
    with pytest.raises(SetupError, match=f"{setting}: line 1 has an invisible character"):
        load(f'{setting} = "{value}\u200b"\n{LEAST}')


def test_curly_quotes_where_they_are_allowed_are_neither_refused_nor_blamed(load):
    assert load(f'data_dir = "Ann’s\u00a0site"  # “ours”\n{LEAST}').data_dir.name == "Ann’s\u00a0site"
    with pytest.raises(SetupError, match="mend that line"):
        load(f'data_dir = "Ann’s" site  # “ours”\n{LEAST}')


@pytest.mark.parametrize(("given", "zone"), [("europe/PARIS", "Europe/Paris"), ("utc", "UTC"), ("EST", "EST")])
def test_the_timezone_is_any_known_zone_in_any_case(load, given, zone):
    assert load(f'timezone = "{given}"\n{LEAST}').timezone == zone


@pytest.mark.parametrize("name", ["PUZZLING_API__TOKN", "PUZZLING_API_TOKEN"])
def test_a_misspelt_variable_is_refused(load, monkeypatch, name):
    monkeypatch.setenv(name, "hunter2")
    with pytest.raises(SetupError, match=r"did you mean PUZZLING_API__TOKEN\?"):
        load(LEAST)
