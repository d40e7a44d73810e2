# docker build -f docker/Dockerfile --target cpu -t kgbuild .     (or --target cuda)
# Neither image has been built or run; see docs/deploying.md.
FROM python:3.12-slim AS base
ENV PATH=/opt/kgbuild/bin:$PATH VIRTUAL_ENV=/opt/kgbuild UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1
RUN python -m venv /opt/kgbuild && pip install --no-cache-dir uv
RUN useradd --create-home kgbuild && install -d -o kgbuild /kg /home/kgbuild/.cache
WORKDIR /home/kgbuild
ENTRYPOINT ["kgbuild"]
CMD ["run", "/corpus", "--out", "/kg"]

# torch's usual Linux wheel brings the CUDA libraries; the host gives only the driver.
FROM base AS cuda
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
RUN --mount=type=bind,target=/src uv pip install /src
USER kgbuild

# Last, so that it is the default.
FROM base AS cpu
RUN --mount=type=bind,target=/src uv pip install --torch-backend cpu /src
USER kgbuild
