"""Prints the OpenAPI schema, from which the extension's types are generated."""

import json

from primeter.api.app import routes

if __name__ == "__main__":
    print(json.dumps(routes().openapi()))
