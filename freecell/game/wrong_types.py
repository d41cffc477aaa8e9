"""Error messages for a value that looks right, but has the wrong type.

"Must be a whole number from 0 to 8" is a puzzling answer to `"4"` or `4.0`.
"""

import re

from freecell.words.messages import N_


def whole_number_template(value: object, allowed: range, otherwise: str) -> str:
    """The message template that says why `value` was refused as the whole number `{field}`.

    It names the type if that is the only thing wrong, and is `otherwise` in all other cases.
    """
    if isinstance(value, str) and re.fullmatch("[0-9]{1,20}", value) and int(value) in allowed:
        return N_("{field} must be a whole number, and not a text")
    if isinstance(value, float) and value.is_integer() and int(value) in allowed:
        return N_("{field} must be a whole number, written without a decimal point")
    return otherwise
