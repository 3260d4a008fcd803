# Reads DOMAIN, POSTGRES_PASSWORD and STATESIDE_SECRET_KEY from deploy/.env. See docs/scaling.md.
name: stateside

x-stateside: &stateside
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://stateside:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/stateside
    REDIS_URL: redis://redis:6379/0
    STATESIDE_SECRET_KEY: ${STATESIDE_SECRET_KEY:?Set it in deploy/.env}
    STATESIDE_URL: https://${DOMAIN:?Set it in deploy/.env}
  volumes:
    # The backups, and the list of erasures that a restore needs.
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN:?Set it in deploy/.env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    <<: *stateside
    command: serve
    deploy:
      replicas: 2

  worker:
    <<: *stateside
    command: worker
    deploy:
      replicas: 2

  beat:
    <<: *stateside
    command: beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    # Docker's 64 MB of shared memory is too little for parallel queries and vacuums.
    shm_size: 256mb
    # By default it logs each failed statement and its row, which may hold a child's name.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: stateside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "stateside"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it has to outlast a restart.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  certificates:
  data:
  database:
