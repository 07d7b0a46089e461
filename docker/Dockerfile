# The context is the distribution, so run `make build` first:
#
#   docker build -f docker/Dockerfile --target service -t ptxport target/ptxport
#
# The targets are service, worker (PoCL, on the CPU) and worker-intel-gpu.

# Debian or Ubuntu, with bubblewrap 0.8 or newer and, for Intel GPUs, intel-opencl-icd.
ARG BASE=debian:bookworm-slim
ARG JDK=eclipse-temurin:25-jdk
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${JDK} AS java
RUN jlink --output /opt/java --no-header-files --no-man-pages --strip-java-debug-attributes \
      --generate-cds-archive --add-modules \
      java.compiler,java.desktop,java.instrument,java.naming,java.net.http,java.prefs,java.scripting,java.security.jgss,java.sql \
      --add-modules jdk.httpserver,jdk.jfr,jdk.management,jdk.net,jdk.unsupported \
    && rm /opt/java/lib/server/classes*nocoops*.jsa

# Debian's PoCL takes no SPIR-V, so this one comes from conda-forge.
FROM ${MICROMAMBA} AS pocl
USER root
RUN micromamba create --yes --quiet --prefix /opt/opencl --override-channels --channel conda-forge \
      pocl-cpu=7.1 ocl-icd \
    && cd /opt/opencl \
    && rm -rf conda-meta include share/doc share/man \
    && find . -name '*.a' -delete

FROM ${BASE} AS common
RUN useradd --uid 10001 --no-create-home --home-dir /tmp ptxport \
    && install -d -o ptxport /var/cache/ptxport
COPY --from=java /opt/java /opt/java
ENV JAVA_HOME=/opt/java PATH=/opt/ptxport/bin:$PATH
EXPOSE 8080
HEALTHCHECK --interval=5s --start-period=60s CMD ["bash", "-c", \
  "exec 3<>/dev/tcp/127.0.0.1/${PTXPORT_WORKER_PORT:-${SERVER_PORT:-8080}} && printf 'GET /actuator/health/readiness HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n' >&3 && head -1 <&3 | grep -q ' 200'"]
ENTRYPOINT ["ptxport"]

# Any start-up caches in the context are for another Java.
FROM common AS program
COPY . /opt/ptxport
RUN rm -f /opt/ptxport/lib/*.aot

FROM program AS trained
RUN /opt/ptxport/lib/make-caches

FROM common AS sandbox
RUN apt-get update \
    && apt-get install --yes --no-install-recommends bubblewrap tini \
    && apt-get clean && rm -rf /var/lib/apt/lists/*
ENV PTXPORT_WORKER_ADDRESS=0.0.0.0 PTXPORT_WORKER_PORT=8080
# A container's /proc is partly masked, so Linux refuses the sandbox a new one.
ENV PTXPORT_EXECUTION_SHARE_PROC=true
# A sandbox that is killed leaves an orphan, which process 1 has to reap.
ENTRYPOINT ["tini", "--", "ptxport"]
CMD ["worker"]

FROM sandbox AS worker
# PoCL links each kernel with the system's linker.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends binutils \
    && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY --from=pocl /opt/opencl /opt/opencl
ENV OCL_ICD_VENDORS=/opt/opencl/etc/OpenCL/vendors
COPY --from=program /opt/ptxport /opt/ptxport
USER 10001

FROM sandbox AS worker-intel-gpu
RUN apt-get update \
    && apt-get install --yes --no-install-recommends intel-opencl-icd ocl-icd-libopencl1 \
    && apt-get clean && rm -rf /var/lib/apt/lists/*
COPY --from=program /opt/ptxport /opt/ptxport
USER 10001

FROM common AS service
ENV SERVER_ADDRESS=0.0.0.0 PTXPORT_CACHE_DIRECTORY=/var/cache/ptxport
COPY --from=trained /opt/ptxport /opt/ptxport
USER 10001
CMD ["serve"]
