# Two nodes and PostgreSQL behind nginx. docs/hosts/several-machines.md says how to start it.
name: recess

x-node: &node
  build: ../..
  image: recess
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    # The database is reached only over this file's own network.
    RECESS_DATABASE_URL: postgres://recess:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/recess?sslmode=disable
    RECESS_PUBLIC_URL: ${RECESS_PUBLIC_URL:?the address that people type, such as http://192.168.1.7:8080/}
    RECESS_TIME_ZONE: ${RECESS_TIME_ZONE:?such as Asia/Shanghai}
    RECESS_TRUSTED_PROXY: 172.29.0.10

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: recess
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "recess"]
      interval: 2s
      retries: 30

  # The addresses are fixed, since nginx looks a name up only when it starts.
  node1:
    <<: *node
    volumes: ["node1:/data"]
    networks: { default: { ipv4_address: 172.29.0.11 } }

  node2:
    <<: *node
    volumes: ["node2:/data"]
    networks: { default: { ipv4_address: 172.29.0.12 } }

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks: { default: { ipv4_address: 172.29.0.10 } }

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.0.0/24, ip_range: 172.29.0.128/25 }]

volumes:
  database:
  node1:
  node2:
