"""The `mcc-calculator` command."""

import argparse
import os

import uvicorn
from pydantic import ValidationError

from . import __version__
from .settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="mcc-calculator",
        description="Serve the MCC Calculator. Settings also come from MCC_* variables.",
        argument_default=argparse.SUPPRESS,
    )
    parser.add_argument("--host", help="address to listen on (default 127.0.0.1)")
    parser.add_argument("--port", help="port to listen on (default 8000)")
    parser.add_argument("--workers", help="number of processes (default 1)")
    parser.add_argument("--no-cdn", action="store_true", help="serve htmx from the local copy")
    parser.add_argument("--version", action="version", version=__version__)
    # Worker processes read their settings from the environment.
    os.environ.update({f"MCC_{k.upper()}": str(v) for k, v in vars(parser.parse_args()).items()})
    try:
        settings = Settings()
    except ValidationError as error:
        parser.error("; ".join(f"{e['loc'][0]}: {e['msg']}" for e in error.errors()))

    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    print(f"MCC Calculator: http://{host}:{settings.port}{settings.prefix}/", flush=True)
    uvicorn.run(
        f"{__package__}.main:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        forwarded_allow_ips=settings.trusted_proxies,
        access_log=False,  # addresses hold users' results
        server_header=False,
        log_level="warning",
    )
