FROM rust:1.96.0-bookworm AS build
WORKDIR /src
COPY . .
RUN ./x package && mkdir /out /data && tar -xf target/package/*.tar.gz --strip-components 1 -C /out

FROM debian:bookworm-slim
COPY --from=build /out /opt/recess
COPY --from=build --chown=10001:10001 /data /data
ENV PATH=/opt/recess:$PATH RECESS_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["recess"]
CMD ["serve"]
