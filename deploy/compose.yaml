# One worker on PostgreSQL. It runs as user 10001, keeps its data in /data, and takes its settings from .env.
# In this folder, write that file with an author's DID, check it, start the worker and save its new key file:
#
#   (umask 077; cat > .env) <<END
#   POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   PUZZLING_API__TOKEN=$(openssl rand -hex 24)
#   PUZZLING_AUTHORS__ALLOW=did:plc:…
#   END
#   docker compose run --rm worker doctor
#   docker compose up --detach
#   docker compose cp worker:/data/keys.json /somewhere/safe/
#
# Do not skip `doctor`. Docker restarts the container whatever its exit status, so with a wrong PDS password it would
# log in again and again, and a PDS may allow as few as 100 logins a day.
name: puzzling

services:
  worker:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    env_file: .env
    environment:
      PUZZLING_DATABASE__URL: postgresql://puzzling:${POSTGRES_PASSWORD:?set it in deploy/.env}@database/puzzling
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - worker:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: puzzling
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, puzzling]
      interval: 5s
    restart: unless-stopped

volumes:
  worker:
  database:
