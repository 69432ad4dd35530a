"""Settings, each also read from an MCC_* environment variable."""

import os
from functools import cache
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, model_validator


class Limits(BaseModel):
    """On a file, wherever it is read."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    max_upload_mb: PositiveInt = 256
    max_workbook_mb: PositiveInt = 256
    max_json_mb: PositiveInt = 32
    max_rows: PositiveInt = 20_000_000
    max_columns: PositiveInt = 2000
    max_predictions: PositiveInt = 40_000_000
    max_classes: int = Field(default=1000, ge=2, le=1400)
    max_texts: PositiveInt = 100_000
    max_groups: int = Field(default=200, ge=1, le=1000)
    max_runs: int = Field(default=1000, ge=1, le=10_000)

    @model_validator(mode="before")
    @classmethod
    def _with_the_environment(cls, given: dict[str, object]) -> dict[str, object]:
        """pydantic-settings would do this, but importing it takes a sixth of a first call."""
        variables = {name.lower(): value for name, value in os.environ.items()}
        found = {x: variables[f"mcc_{x}"] for x in cls.model_fields if f"mcc_{x}" in variables}
        return found | given


class Settings(Limits):
    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=1, le=65535)
    workers: PositiveInt = 1
    no_cdn: bool = False
    public_url: str = Field(default="", pattern=r"^(https?://[^/?#\s]+(/[\w./~-]*)?)?$")
    root_path: str = Field(default="", pattern=r"^(/[\w./~-]*)?$")
    trusted_proxies: str = "127.0.0.1"
    frame_ancestors: str = Field(default="*", pattern=r"^[\w.:/*', -]*$")

    max_body_mb: PositiveInt = 4
    max_uploads: PositiveInt = 32
    upload_patience: PositiveFloat = 20
    max_jobs: PositiveInt = 2
    max_job_seconds: PositiveInt = 120
    max_waiting: int = Field(default=6, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _with_the_hosts_port(cls, given: dict[str, object]) -> dict[str, object]:
        """Container hosts set PORT. Ours comes first."""
        is_ours = "mcc_port" in map(str.lower, os.environ)
        return given if is_ours or not os.getenv("PORT") else {"port": os.environ["PORT"]} | given

    @property
    def prefix(self) -> str:
        return (self.root_path or urlsplit(self.public_url).path).rstrip("/")


@cache
def limits() -> Limits:
    """For the library and the command line."""
    return Limits()
