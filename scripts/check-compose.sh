# Has Docker Compose itself read the compose file, with settings in a .env beside it.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cp docker-compose.yml "$folder"
printf '%s\n' POSTGRES_PASSWORD=secret DOMAIN=games.example TABLEE_KEEP_DAYS=0 >"$folder/.env"
${COMPOSE:-docker compose} --project-directory "$folder" --profile https config >"$folder/read"
grep 'TABLEE_KEEP_DAYS: "0"' "$folder/read"
grep 'TABLEE_PUBLIC_URL: https://games.example' "$folder/read"
