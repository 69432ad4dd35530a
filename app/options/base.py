"""What every set of options shares."""

from pydantic import BaseModel, ConfigDict


class Options(BaseModel):
    # A program that calls one function should not wait for the validators of all the others.
    model_config = ConfigDict(defer_build=True)
