# Add this file to run on an NVIDIA GPU:  docker compose -f docker/compose.yaml -f docker/compose.cuda.yaml up --build
services:
  kgbuild:
    build: { target: cuda }
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]
