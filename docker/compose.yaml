# The whole fleet on one machine. docs/deployment.md says which variables to set.
name: ptxport

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  # The JVM unpacks native libraries here.
  tmpfs: ["/tmp:exec,size=256m"]
  security_opt: ["no-new-privileges:true"]

services:
  valkey:
    <<: *confined
    image: ${VALKEY_IMAGE:-valkey/valkey:9}
    user: "999"
    entrypoint: [sh, /etc/valkey/start.sh]
    environment:
      API_PASSWORD: ${VALKEY_API_PASSWORD:?}
      WORKER_PASSWORD: ${VALKEY_WORKER_PASSWORD:?}
    volumes:
      - ../k8s/base/valkey:/etc/valkey:ro
      - valkey:/data
    networks: [queue]
    mem_limit: 2g
    healthcheck:
      test: [CMD, valkey-cli, -e, --user, probe, --pass, none, --no-auth-warning, ping]
      interval: 5s

  service:
    <<: *confined
    image: ptxport
    build: { context: ../target/ptxport, dockerfile: ../../docker/Dockerfile, target: service }
    environment:
      PTXPORT_VALKEY_URL: redis://api@valkey:6379
      PTXPORT_VALKEY_PASSWORD: ${VALKEY_API_PASSWORD:?}
      PTXPORT_EXECUTION_MODE: queue
      PTXPORT_SECURITY_KEYS_OWNER_SHA256: ${PTXPORT_API_KEY_SHA256:?}
      PTXPORT_SECURITY_KEYS_OWNER_SCOPES: read,compile,execute,admin
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["cache:/var/cache/ptxport"]
    networks: [default, queue]
    mem_limit: 2g
    stop_grace_period: 100s
    depends_on:
      valkey: { condition: service_healthy }

  worker:
    <<: *confined
    image: ptxport-worker
    build: { context: ../target/ptxport, dockerfile: ../../docker/Dockerfile, target: worker }
    environment:
      PTXPORT_VALKEY_URL: redis://worker@valkey:6379
      PTXPORT_VALKEY_PASSWORD: ${VALKEY_WORKER_PASSWORD:?}
      PTXPORT_EXECUTION_MEMORY: 2GB
    # The engine's own profiles forbid the namespaces and mounts that the sandbox is made of.
    security_opt:
      - no-new-privileges:true
      - seccomp=./worker-seccomp.json
      - apparmor=unconfined
    networks: [queue]
    mem_limit: 4g
    pids_limit: 1024
    stop_grace_period: 100s
    depends_on:
      valkey: { condition: service_healthy }

networks:
  queue: { internal: true }

volumes:
  valkey:
  cache:
