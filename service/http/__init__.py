"""What all routes have in common: keys, rates, languages, problems and request ids."""
