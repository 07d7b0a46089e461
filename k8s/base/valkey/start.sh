#!/bin/sh
# Starts Valkey with the users of users.acl, whose passwords come from the environment.
set -eu
here=$(dirname "$0")

sha256() {
  printf %s "$1" | sha256sum | cut -d' ' -f1
}

api=$(sha256 "${API_PASSWORD:?}")
worker=$(sha256 "${WORKER_PASSWORD:?}")
sed "s/API_PASSWORD_SHA256/$api/; s/WORKER_PASSWORD_SHA256/$worker/" "$here/users.acl" >/tmp/users.acl
exec valkey-server "$here/valkey.conf" "$@"
