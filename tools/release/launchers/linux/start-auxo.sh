#!/bin/sh
exec "$(dirname "$0")/auxo" app
