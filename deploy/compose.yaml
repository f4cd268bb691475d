# CHAINLAB_URL=https://school.example/chainlab/ docker compose -f deploy/compose.yaml up --detach --build
name: chainlab

services:
  chainlab:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["--url", "${CHAINLAB_URL:?set CHAINLAB_URL to the address that pupils use}"]
    ports:
      # For nginx on this machine. With no proxy, set CHAINLAB_LISTEN=0.0.0.0.
      - "${CHAINLAB_LISTEN:-127.0.0.1}:5006:5006"
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
