# Bakeoff with a Java runtime of its own. BASE may be any image that is based on Debian 12 or later.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update -qq \
  && apt-get install -y -qq --no-install-recommends binutils default-jdk-headless maven
WORKDIR /source
COPY . .
RUN mvn -B -q -ntp -Pbundle -Dmaven.test.skip package \
  && mkdir /opt/bakeoff \
  && tar -xzf target/bakeoff-*-linux-*.tar.gz -C /opt/bakeoff --strip-components 1 --no-same-owner \
    --exclude docs --exclude examples

FROM ${BASE}
RUN apt-get update -qq \
  && apt-get install -y -qq --no-install-recommends tini \
  && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
  && useradd --uid 10001 --user-group --create-home bakeoff
COPY --from=build /opt/bakeoff /opt/bakeoff
# The first run makes the class-data archive, which holds only for the paths that it was made with.
RUN ln -s /opt/bakeoff/bin/bakeoff /usr/local/bin/bakeoff \
  && mkdir /opt/bakeoff/lib/cache \
  && bakeoff --version \
  && chmod -R a+rX /opt/bakeoff/lib/cache
# On a read-only root, /tmp is all that must be writable.
ENV XDG_STATE_HOME=/tmp/state XDG_CACHE_HOME=/tmp/cache
# A number lets Kubernetes see that the user is not root.
USER 10001:10001
WORKDIR /home/bakeoff
# As the first process, tini passes signals on and reaps orphans.
ENTRYPOINT ["/usr/bin/tini", "--", "bakeoff"]
CMD ["--help"]
