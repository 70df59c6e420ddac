# One worker on PostgreSQL. docs/deploying.md says what to put in deploy/.env.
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
