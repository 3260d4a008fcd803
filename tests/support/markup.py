import re


def without_tokens(markup):
    """A CSRF token is masked anew in each response, so two copies of a page differ only in that."""
    return re.sub(r'(?<=["=;])[A-Za-z0-9]{64}(?=["&])', "", markup)
