"""The baseline for /calculate: a bare FastAPI application that echoes the same form."""

from typing import Annotated

from fastapi import FastAPI, Form
from fastapi.responses import HTMLResponse

app = FastAPI()
Count = Annotated[int, Form()]


@app.post("/calculate", response_class=HTMLResponse)
async def echo(tp: Count, tn: Count, fp: Count, fn: Count) -> str:
    return f"{tp} {tn} {fp} {fn}"
