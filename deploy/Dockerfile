# From the root of the checkout: docker build -f deploy/Dockerfile -t countersign .
FROM node:24-trixie-slim AS build
WORKDIR /app
COPY . .
# Installing also builds. The optional package is the embedded database, which the image leaves out.
RUN npm ci --no-audit --no-fund \
  && npm prune --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-trixie-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --chmod=755 deploy/entrypoint.sh /usr/local/bin/countersign
ENV NODE_ENV=production COUNTERSIGN_HOST=0.0.0.0 COUNTERSIGN_WORKER_PORT=4700
# The base image's user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4700
# A server and a worker both answer it.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4700/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["countersign"]
CMD ["serve"]
