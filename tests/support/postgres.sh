#!/usr/bin/env bash
# Runs a PostgreSQL for tests in a folder, until it is stopped by its id. It takes `postgres://recess@/NAME?host=FOLDER`
# with no password. Usage: postgres.sh FOLDER [options for postgres]
set -euo pipefail
folder=$1
shift
PATH=$PATH$(printf ':%s' /usr/lib/postgresql/*/bin)
# It refuses to run as root.
as_user=()
if [ "$(id -u)" = 0 ]; then
  chown nobody "$folder"
  as_user=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
cd "$folder"
# Like most, it sorts text as a dictionary does, which Recess must not depend on.
[ -d data ] || ${as_user[@]+"${as_user[@]}"} initdb --no-sync --auth trust --username recess --encoding UTF8 --locale C \
  --locale-provider icu --icu-locale en data >/dev/null
exec ${as_user[@]+"${as_user[@]}"} postgres -D data -k "$folder" -c listen_addresses= -c max_connections=400 "$@" 2>>log
