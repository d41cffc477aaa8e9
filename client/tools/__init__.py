"""The build scripts of the JavaScript package, run by `make js`. They are not shipped."""
