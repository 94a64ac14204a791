#!/bin/sh
set -eu

# A key that was generated here would vanish with the container, and all the data with it.
case "${1:-}" in
  serve | worker | rebuild | log | keys | recover-owner | restore | after-restore)
    : "${COUNTERSIGN_DATABASE_URL:?must be set: the image has no embedded database}"
    : "${COUNTERSIGN_MASTER_KEY:?must be set: make one with openssl rand -base64 32, and keep a copy}"
    ;;
  backup)
    : "${COUNTERSIGN_DATABASE_URL:?must be set: the image has no embedded database}"
    ;;
esac
exec node /app/dist/apps/cli/src/main.js "$@"
