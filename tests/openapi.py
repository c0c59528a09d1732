"""python -m tests.openapi: the service's OpenAPI document, for `npm run check`."""

import json

import fightlog
from fightlog.service import create_app

if __name__ == "__main__":
    print(json.dumps(create_app(fightlog.open(":memory:")).openapi()))
