# Run `docker compose up --build` with Compose 2.24 or later, and open http://127.0.0.1:8000.
# Put settings in a file named .env in this folder. To serve the internet, set FREECELL_API_KEYS
# and HTTP_ADDRESS=0.0.0.0:80 there. A value that contains a $ needs 'single quotes'.
name: freecell

# By default, Docker keeps logs until the disk is full.
x-logging: &logging
  driver: json-file
  options:
    max-size: 20m
    max-file: "5"

x-freecell: &freecell
  build: .
  logging: *logging
  env_file:
    - path: .env
      required: false
  environment:
    FREECELL_REDIS_URL: ${FREECELL_REDIS_URL:-redis://redis:6379/0}
    FREECELL_TRUSTED_PROXIES: ${FREECELL_TRUSTED_PROXIES:-1}
    FREECELL_API_KEYS: ${FREECELL_API_KEYS:-}
    FREECELL_PUBLIC_KEYS: ${FREECELL_PUBLIC_KEYS:-}
    FREECELL_ADMIN_KEY: ${FREECELL_ADMIN_KEY:-}
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 35s

x-check: &check
  interval: 15s
  timeout: 10s
  retries: 3
  start_period: 20s

x-worker: &worker
  <<: *freecell
  healthcheck:
    <<: *check
    test: [CMD, freecell-worker, --check]

services:
  nginx:
    image: nginx:1.28-alpine
    logging: *logging
    ports:
      - ${HTTP_ADDRESS:-127.0.0.1:${FREECELL_PORT:-8000}}:8080
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./deploy/nginx-main.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      api:
        condition: service_healthy
        restart: true
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
    restart: unless-stopped

  api:
    <<: *freecell
    # nginx and the health check expect this port. FREECELL_PORT changes the published one.
    command: [freecell-server, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz", timeout=5)

  interactive-worker:
    <<: *worker
    command: [freecell-worker, --queue, interactive]

  batch-worker:
    <<: *worker
    command: [freecell-worker, --queue, batch, --beat]

  redis:
    image: redis:7-alpine
    logging: *logging
    command: >-
      redis-server --appendonly yes --appendfsync everysec
      --maxmemory 512mb --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      <<: *check
      interval: 5s
      test: [CMD, redis-cli, -e, ping]
    restart: unless-stopped

volumes:
  redis:
