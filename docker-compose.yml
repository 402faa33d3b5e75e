# docker-compose run job           the pipeline once, on a master and two workers
# docker-compose up updater        the same, every EVERY seconds
# docker-compose run tests         the tests, in local mode
# It reads the demo's speeches. For your own files: ARCHIVE=/your/folder INPUT=/archive docker-compose run job
x-node: &node
  image: wsc-spark:0.1.0
  pull_policy: never # it is built here, and a registry's image of that name would be a stranger's
  user: "1000"
  volumes:
    - ${ARCHIVE:-./archive}:/archive:ro
    - workspace:/workspace

services:
  master:
    <<: *node
    build: . # for all services: several builds under one name would collide
    command: bin/master --host master
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('master', 7077))"]
      interval: 3s
      retries: 20

  worker:
    <<: *node
    command: bin/worker --cores 1 --memory 2g spark://master:7077
    deploy:
      replicas: 2
    depends_on:
      master:
        condition: service_healthy

  job:
    <<: *node
    profiles: [job]
    command: >-
      bin/submit --master spark://master:7077 --properties-file conf/standalone.conf
      jobs/run.py ${INPUT:-/opt/demo/speeches} --out /workspace
    depends_on: [worker]

  updater:
    <<: *node
    profiles: [updater]
    restart: unless-stopped
    command: >-
      bin/every ${EVERY:-86400} bin/submit --master spark://master:7077 --properties-file conf/standalone.conf
      jobs/run.py ${INPUT:-/opt/demo/speeches} --out /workspace
    depends_on: [worker]

  tests:
    <<: *node
    profiles: [tests]
    build: . # it starts no master, so it builds under a name of its own, from the same layers
    image: wsc-spark-tests:0.1.0
    working_dir: /opt/source
    volumes: []
    command: make test

volumes:
  workspace:
