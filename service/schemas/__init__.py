"""marshmallow schemas, derived from `freecell.wire`. They validate requests and define the API."""
