# docker build -t geosieve .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -ntp -Dquick -Dmaven.test.skip -pl release -am package \
    && mkdir /opt/geosieve \
    && tar -xzf release/target/geosieve-*.tar.gz -C /opt/geosieve --strip-components=1

FROM eclipse-temurin:17-jre
COPY --from=build /opt/geosieve /opt/geosieve
# A member without a token makes one in the home folder, which is on the volume.
ENV PATH=/opt/geosieve/bin:$PATH \
    HOME=/var/lib/geosieve \
    XDG_CACHE_HOME=/var/lib/geosieve/cache \
    JAVA_OPTS=-XX:MaxRAMPercentage=60
RUN useradd --system --uid 8470 --user-group --home-dir /var/lib/geosieve geosieve \
    && install -d -m 700 -o geosieve -g geosieve /var/lib/geosieve
USER 8470
WORKDIR /var/lib/geosieve
ENV GEOSIEVE_DATA_DIR=/var/lib/geosieve/data
VOLUME /var/lib/geosieve
EXPOSE 5701 8470
ENTRYPOINT ["geosieve"]
CMD ["node"]
