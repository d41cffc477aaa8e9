import re

import pytest

from freecell import Rules
from tests.support.processes import ROOT
from worker.errors import SettingError
from worker.process.settings import READERS, Settings


def read(**variables):
    return Settings.from_environment({f"FREECELL_{name}": text for name, text in variables.items()})


def test_by_default_it_listens_on_loopback_and_needs_no_redis():
    settings = read(API_KEYS="", REDIS_URL=" ")
    assert settings == Settings()
    assert settings.host == "127.0.0.1"
    assert settings.redis_url is None
    assert settings.timezone.key == "UTC"


def test_values_are_read_as_people_write_them():
    settings = read(
        API_KEYS=" one, two,",
        CORS_ORIGINS="https://Game.example/, http://localhost:3000",
        DAILY_RULES='{"take_back": true}',
        DAILY_PATTERN="Easy,easy,easy,easy,easy,hard,hard",
        LOG_LEVEL="warning",
        PUBLIC_ROUTES="Deals, /v1/rescue",
    )
    assert settings.public_routes == ("deals", "rescue")
    assert settings.api_keys == ("one", "two")
    assert settings.cors_origins == ("https://game.example", "http://localhost:3000")
    assert settings.daily_rules == Rules(take_back=True)
    assert settings.daily_pattern[::6] == ("easy", "hard")
    assert settings.log_level == "WARNING"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("PORT", "http"),
        ("PORT", "70000"),
        ("THREADS", "1.5"),
        ("QUEUE_LIMIT", "0"),
        ("TRUSTED_PROXIES", "-1"),
        ("RATE_BY_KEY", "many"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@host:port/0"),
        ("REDIS_URL", "redis://host/zero"),
        ("REDIS_URL", "redis://:hunter2@host/0?timeout_of_mine=1"),
        ("REDIS_URL", "redis://host/0?ssl_cert_reqs=required"),
        ("REDIS_URL", "rediss://host/0?ssl_cert_reqs=maybe"),
        ("REDIS_URL", "sentinel://:hunter2@host:26379"),
        ("API_KEYS", ","),
        ("API_KEYS", "hunter2 hunter2"),
        ("API_KEYS", '["hunter2","two"]'),
        ("API_KEYS", "[hunter2]"),
        ("API_KEYS", "hunter2;two"),
        ("API_KEYS", '"hunter2,two"'),
        ("API_KEYS", "'hunter2', 'two'"),
        ("API_KEYS", '""'),
        ("ADMIN_KEY", "${hunter2}"),
        ("DATA_DIR", '"/data"'),
        ("DAILY_GRACE_HOURS", "721"),
        ("KEYS", "hunter2"),
        ("TIMEZONE", "__init__/x"),
        ("ADMIN_KEY", "hunter2é"),
        ("PUBLIC_KEYS", "hunter2 hunter2"),
        ("PUBLIC_ROUTES", "hints"),
        ("CORS_ORIGINS", "game.example"),
        ("CORS_ORIGINS", "https://game.example/play"),
        ("TIMEZONE", "Mars/Olympus"),
        ("TIMEZONE", "Europe"),
        ("DAILY_RULES", "take_back"),
        ("DAILY_RULES", '{"cells": 9}'),
        ("DAILY_PATTERN", "easy,hard"),
        ("DAILY_PATTERN", "a,b,c,d,e,f,g"),
        ("LOG_LEVEL", "loud"),
        ("API_KEY", "hunter2"),
        ("TIME_ZONE", "UTC"),
    ],
)
def test_a_wrong_setting_is_named_and_a_secret_is_not_quoted(name, text):
    with pytest.raises(SettingError, match=f"^FREECELL_{name}[: ]") as refusal:
        read(**{name: text})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("option", ["ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"])
def test_a_missing_tls_file_is_named(option, tmp_path):
    with pytest.raises(SettingError, match=f"{option} cannot load {tmp_path}/none: No such file"):
        read(REDIS_URL=f"rediss://host/0?{option}={tmp_path}/none")


@pytest.mark.parametrize("option", ["ssl_ca_certs", "ssl_certfile"])
def test_a_file_that_holds_no_certificate_is_named(option):
    with pytest.raises(SettingError, match=f"{option} cannot load .*README"):
        read(REDIS_URL=f"rediss://host/0?{option}={ROOT}/README.md")


def test_a_platforms_redis_url_gets_a_warning_and_is_not_adopted(caplog):
    theirs = {"REDIS_URL": "redis://:hunter2@host"}
    assert Settings.from_environment(theirs | {"FREECELL_REDIS_URL": "redis://ours"}).redis_url
    assert not caplog.text
    assert Settings.from_environment(theirs) == Settings()
    assert "Set FREECELL_REDIS_URL" in caplog.text
    assert "hunter2" not in caplog.text


def test_the_admin_key_is_not_one_that_players_hold():
    with pytest.raises(SettingError, match="FREECELL_ADMIN_KEY"):
        read(API_KEYS="a,b", ADMIN_KEY="b")


@pytest.mark.parametrize("secret", ["API_KEYS", "ADMIN_KEY"])
def test_a_public_key_is_not_also_a_secret_one(secret):
    with pytest.raises(SettingError, match="FREECELL_PUBLIC_KEYS"):
        read(PUBLIC_KEYS="a,b", **{secret: "b"})


@pytest.mark.parametrize(
    "name",
    [
        "FREECEL_API_KEYS",
        "FRECELL_API_KEY",
        "FREE_CELL_API_KEYS",
        "freecell_api_keys",
        "FREECELL-API-KEYS",
        "FREECELL__API_KEYS",
        "FREECELLAPI_KEYS",
        "FREECELL_API_KEYS ",
        "\ufeffFREECELL_API_KEYS",
        "export FREECELL_API_KEYS",
    ],
)
def test_a_name_that_is_nearly_a_settings_stops_start_up(name):
    with pytest.raises(SettingError, match="Did you mean FREECELL_API_KEYS"):
        Settings.from_environment({name: "hunter2"})


def test_a_callers_key_may_be_in_the_environment_of_a_server_that_has_keys():
    assert read(KEY="one", API_KEYS="one").api_keys == ("one",)


def test_other_programs_variables_are_passed_over(caplog):
    names = ["API_KEYS", "VITE_FREECELL_PUBLIC_KEYS", "MY_FREECELL_PORT", "FREETYPE_PORT", "_", "1"]
    assert Settings.from_environment(dict.fromkeys(names, "1")) == Settings()
    assert not caplog.text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://cards.example:443/", "https://cards.example"),
        ("http://cards.example:80", "http://cards.example"),
        ("http://cards.example:443", "http://cards.example:443"),
        ("https://[::1]:8443", "https://[::1]:8443"),
        ("https://игра.example:8443", "https://xn--80afo7a.example:8443"),
        ("*", "*"),
    ],
)
def test_an_origin_is_kept_as_a_browser_sends_it(typed, sent):
    assert read(CORS_ORIGINS=typed).cors_origins == (sent,)


def test_a_foreign_variable_with_our_prefix_only_warns(caplog):
    assert read(VERSION="1.2") == Settings()
    assert "FREECELL_VERSION" in caplog.text


@pytest.mark.parametrize("service", ["", "REDIS_", "API_"])
def test_the_variables_that_kubernetes_makes_up_are_passed_over(service, caplog):
    link = "tcp://10.0.0.1:8000"
    made_up = {"PORT": link, "PORT_8000_TCP": link, "PORT_8000_TCP_PORT": "8000"}
    made_up |= {"SERVICE_HOST": "10.0.0.1", "SERVICE_PORT": "8000", "SERVICE_PORT_HTTP": "8000"}
    assert read(**{service + name: text for name, text in made_up.items()}) == Settings()
    assert not caplog.text


def test_printing_the_settings_shows_no_secret():
    secret = "hunter2"
    settings = read(
        API_KEYS=secret, ADMIN_KEY=secret * 2, DAILY_SEED=secret, REDIS_URL=f"redis://:{secret}@h"
    )
    assert secret not in repr(settings)


def test_every_setting_can_be_set_and_is_in_the_manual():
    manual = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
    documented = {
        name.lower() for name in re.findall(r"^\| `FREECELL_(\w+)`", manual, re.MULTILINE)
    }
    assert set(READERS) == set(Settings.__dataclass_fields__) == documented
