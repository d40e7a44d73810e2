FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src

RUN useradd --create-home kgbuild && install -d -o kgbuild /kg
USER kgbuild
ENTRYPOINT ["kgbuild"]
CMD ["run", "/corpus", "--out", "/kg"]
