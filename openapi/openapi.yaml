openapi: 3.0.3
info:
  title: ptxport
  version: 0.1.0
  description: |
    Translates NVIDIA PTX to OpenCL SPIR-V, and runs kernels on the fleet's devices.

    Request bodies may be `gzip`- or `zstd`-encoded, and size limits count decoded bytes. Every
    refusal is an RFC 9457 problem document, and every reply has an `X-Request-Id`.
servers:
  - url: /
security:
  - {}
  - apiKey: []
tags:
  - name: compile
    description: Translate PTX, and fetch stored results.
  - name: execute
    description: Run kernels on OpenCL devices.
  - name: operate
    description: The cache, probes and metrics.

paths:
  /compile:
    post:
      tags: [compile]
      operationId: compile
      summary: Translate one module
      description: |
        The body is PTX, or a fat binary, object, executable or library that holds PTX. Any content
        type but JSON and multipart is taken as the file itself. Options in the body override those
        in the query, and an unknown option is a 400. Needs the scope `compile`.
      parameters:
        - $ref: "#/components/parameters/Profile"
        - $ref: "#/components/parameters/Kernels"
        - $ref: "#/components/parameters/LineTable"
        - $ref: "#/components/parameters/StackBytes"
        - name: unit
          in: query
          description: Which translation unit of a container, where it has several.
          schema: { type: integer, minimum: 1 }
        - name: arch
          in: query
          description: Take a container's PTX for this architecture or an older one.
          schema: { type: string, example: sm_80 }
        - $ref: "#/components/parameters/CacheControl"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CompileRequest" }
          multipart/form-data:
            schema:
              type: object
              description: One file, under any name. Other fields are options, or `options` as JSON.
              properties:
                source: { type: string, format: binary }
          application/octet-stream:
            schema: { type: string, format: binary }
          "*/*":
            schema: { type: string, format: binary }
      responses:
        "200": { $ref: "#/components/responses/Translation" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/UploadTooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422":
          description: The source has errors, or the container needs a `unit`.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
            text/plain:
              schema:
                type: string
                description: "`file:line:column: error: ...`, with the source line and a caret."
        "429": { $ref: "#/components/responses/OverQuota" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/PastDeadline" }

  /compile/batch:
    post:
      tags: [compile]
      operationId: compileBatch
      summary: Translate a stream of modules
      description: |
        Each line of the body is a `BatchItem`, and each line of the reply a `BatchResult`, sent as
        soon as it is ready. A bad module fails only itself. The size limit applies to each line.
        Options in the query are every line's defaults. Needs the scope `compile`.
      parameters:
        - $ref: "#/components/parameters/Profile"
        - $ref: "#/components/parameters/Kernels"
        - $ref: "#/components/parameters/LineTable"
        - $ref: "#/components/parameters/StackBytes"
        - $ref: "#/components/parameters/CacheControl"
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema: { type: string, format: binary, description: Lines of `BatchItem`. }
      responses:
        "200":
          description: One result for each line, in the order in which they finish.
          content:
            application/x-ndjson:
              schema: { type: string, format: binary, description: Lines of `BatchResult`. }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "429": { $ref: "#/components/responses/OverQuota" }

  /compile/{sha256}:
    parameters:
      - name: sha256
        in: path
        required: true
        description: The SHA-256 of the PTX.
        schema: { $ref: "#/components/schemas/Sha256" }
      - $ref: "#/components/parameters/Profile"
      - $ref: "#/components/parameters/Kernels"
      - $ref: "#/components/parameters/LineTable"
      - $ref: "#/components/parameters/StackBytes"
      - $ref: "#/components/parameters/IfNoneMatch"
    get:
      tags: [compile]
      operationId: findBySource
      summary: Fetch a stored result without uploading its source
      description: Needs the scope `read`.
      responses:
        "200": { $ref: "#/components/responses/Translation" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }
    head:
      tags: [compile]
      operationId: hasSource
      summary: Ask whether a source's result is stored
      description: Needs the scope `read`.
      responses:
        "200": { description: It is stored. The headers are those of a GET. }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { description: The hash or an option is malformed. }
        "401": { description: The call needs a known API key. }
        "403": { description: The key lacks the scope. }
        "404": { description: It is not stored. }

  /artifacts/{key}:
    parameters:
      - name: key
        in: path
        required: true
        schema: { $ref: "#/components/schemas/Sha256" }
      - $ref: "#/components/parameters/IfNoneMatch"
    get:
      tags: [compile]
      operationId: getArtifact
      summary: Fetch a stored result by its key
      description: |
        The result is immutable. It is `public` to shared caches only if the request had no API key.
        Needs the scope `read`.
      responses:
        "200": { $ref: "#/components/responses/Translation" }
        "304": { $ref: "#/components/responses/NotModified" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Busy" }
    head:
      tags: [compile]
      operationId: hasArtifact
      summary: Ask whether a result is stored
      description: Needs the scope `read`.
      responses:
        "200": { description: It is stored. The headers are those of a GET. }
        "304": { $ref: "#/components/responses/NotModified" }
        "401": { description: The call needs a known API key. }
        "403": { description: The key lacks the scope. }
        "404": { description: It is not stored. }

  /inspect:
    post:
      tags: [compile]
      operationId: inspect
      summary: See the intermediate representation after a stage
      description: |
        For people, not programs: the text's form may change with any version. The body is PTX, as
        for `/compile`, of at most 4 MiB. Nothing is cached. Needs the scope `compile`.
      parameters:
        - name: stage
          in: query
          description: One of `/inspect/stages`. By default, the last.
          schema: { type: string }
        - $ref: "#/components/parameters/Profile"
        - $ref: "#/components/parameters/Kernels"
        - $ref: "#/components/parameters/LineTable"
        - $ref: "#/components/parameters/StackBytes"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CompileRequest" }
          "*/*":
            schema: { type: string, format: binary }
      responses:
        "200":
          description: Each function as text, and as a control-flow graph.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Inspection" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/UploadTooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422":
          description: The source has errors.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "429": { $ref: "#/components/responses/OverQuota" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/PastDeadline" }

  /inspect/stages:
    get:
      tags: [compile]
      operationId: listStages
      summary: List the translator's stages
      security: []
      responses:
        "200":
          description: The stages, in the order in which they run.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/StageList" }

  /devices:
    get:
      tags: [execute]
      operationId: listDevices
      summary: List the devices that take executions now
      description: The one that an execution would get comes first. Needs the scope `execute`.
      responses:
        "200":
          description: The devices.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/DeviceList" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "503": { $ref: "#/components/responses/Busy" }

  /executions:
    post:
      tags: [execute]
      operationId: execute
      summary: Translate a module and run kernels of it
      description: Waits for the end, unless `Prefer` says otherwise. Needs the scope `execute`.
      parameters:
        - $ref: "#/components/parameters/Prefer"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ExecutionRequest" }
      responses:
        "200": { $ref: "#/components/responses/Execution" }
        "202":
          description: The execution is accepted, and the client did not wait for its end.
          headers:
            Location:
              required: true
              description: "`/executions/{id}`."
              schema: { type: string }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Execution" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "408": { $ref: "#/components/responses/UploadTooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/UnknownEncoding" }
        "422":
          description: The PTX does not translate, the launches do not fit it, or no device can run it.
          content:
            application/problem+json:
              schema: { $ref: "#/components/schemas/Problem" }
        "429": { $ref: "#/components/responses/OverQuota" }
        "501": { $ref: "#/components/responses/ExecutionsOff" }
        "503": { $ref: "#/components/responses/Busy" }
        "504": { $ref: "#/components/responses/PastDeadline" }

  /executions/{id}:
    parameters:
      - name: id
        in: path
        required: true
        schema: { type: string }
    get:
      tags: [execute]
      operationId: getExecution
      summary: See an execution
      description: Only the client that sent it can. Needs the scope `execute`.
      parameters:
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200": { $ref: "#/components/responses/Execution" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "501": { $ref: "#/components/responses/ExecutionsOff" }
        "503": { $ref: "#/components/responses/Busy" }
    delete:
      tags: [execute]
      operationId: cancelExecution
      summary: Cancel an execution
      description: One that has ended stays as it is. Needs the scope `execute`.
      responses:
        "200": { $ref: "#/components/responses/Execution" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "501": { $ref: "#/components/responses/ExecutionsOff" }
        "503": { $ref: "#/components/responses/Busy" }

  /cache:
    get:
      tags: [operate]
      operationId: getCacheStatistics
      summary: See this node's cache
      description: Counts run from the node's start. Needs the scope `admin`.
      responses:
        "200":
          description: The tiers in use, nearest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CacheStatistics" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
    delete:
      tags: [operate]
      operationId: purgeCache
      summary: Empty tiers of the cache
      description: Purging `valkey` affects the whole fleet. Needs the scope `admin`.
      parameters:
        - name: tiers
          in: query
          explode: false
          description: By default, `memory,disk`.
          schema:
            type: array
            items: { $ref: "#/components/schemas/CacheTier" }
      responses:
        "204": { description: The tiers are empty. }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "503": { $ref: "#/components/responses/Busy" }

  /actuator/health/{probe}:
    get:
      tags: [operate]
      operationId: probe
      summary: Ask whether the node is alive, or ready for traffic
      security: []
      parameters:
        - name: probe
          in: path
          required: true
          schema: { type: string, enum: [liveness, readiness] }
      responses:
        "200": { $ref: "#/components/responses/Health" }
        "503": { $ref: "#/components/responses/Health" }

  /actuator/prometheus:
    get:
      tags: [operate]
      operationId: getMetrics
      summary: Scrape the node's metrics
      description: Needs the scope `read`.
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: { type: string }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }

components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: An API key. A node on loopback with no keys needs none.

  parameters:
    Profile:
      name: profile
      in: query
      schema: { $ref: "#/components/schemas/Profile" }
    Kernels:
      name: kernels
      in: query
      explode: false
      description: Translate only these kernels, and what they call.
      schema:
        type: array
        items: { type: string }
    LineTable:
      name: lineTable
      in: query
      description: Emit `OpLine` with the PTX line of each instruction.
      schema: { type: boolean, default: false }
    StackBytes:
      name: stackBytes
      in: query
      description: Each thread's room for recursion and `alloca`.
      schema: { type: integer, minimum: 0, maximum: 1048576, default: 32768 }
    CacheControl:
      name: Cache-Control
      in: header
      description: "`no-store` translates afresh, and neither reads nor writes any cache."
      schema: { type: string }
    Prefer:
      name: Prefer
      in: header
      description: RFC 7240. `respond-async` does not wait, and `wait=N` waits up to N seconds.
      schema: { type: string }
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: The `ETag` of a copy that the client holds.
      schema: { type: string }

  headers:
    RetryAfter:
      description: Seconds to wait before trying again.
      schema: { type: integer }

  responses:
    Translation:
      description: The SPIR-V binary, unless `Accept` names JSON or text.
      headers:
        ETag:
          required: true
          description: The key, with a suffix for JSON, text and each content coding.
          schema: { type: string }
        Content-Location:
          required: true
          description: "`/artifacts/{key}`."
          schema: { type: string }
        Cache-Status:
          required: true
          description: RFC 9211. On a hit, `detail` names the tier.
          schema: { type: string, example: ptxport; hit; detail=memory }
        Server-Timing:
          required: true
          description: Milliseconds in `total` and, if the translator ran, in each of its phases.
          schema: { type: string }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Translation" }
        application/octet-stream:
          schema: { type: string, format: binary }
        text/plain:
          schema: { type: string, description: Assembly that `spirv-as` accepts. }
    Execution:
      description: The execution as it stands.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Execution" }
    ExecutionsOff:
      description: This node runs no kernels. The reply says how to turn that on.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotModified:
      description: The client's copy is current.
    Health:
      description: The probe's state.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Health" }
        application/vnd.spring-boot.actuator.v3+json:
          schema: { $ref: "#/components/schemas/Health" }
    BadRequest:
      description: The request is malformed, or names an unknown option.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Unauthorized:
      description: The call needs a known API key.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Forbidden:
      description: The key lacks the scope, or the `Origin` or `Host` is foreign.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    NotFound:
      description: There is no such thing, or no longer.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    UploadTooSlow:
      description: The body did not arrive in time.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TooLarge:
      description: The input is past a limit.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    UnknownEncoding:
      description: "`Content-Encoding` is neither `gzip` nor `zstd`."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    OverQuota:
      description: The client is over its quota.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Busy:
      description: The node is full, or cannot do this now.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    PastDeadline:
      description: The translation was stopped at its deadline.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Sha256:
      type: string
      pattern: "^[0-9a-fA-F]{64}$"
    Profile:
      type: string
      enum: [portable, subgroup32]
      description: |
        `portable`, the default, is right on every device. `subgroup32` is for devices whose
        sub-groups are 32 real SIMD lanes.
    Options:
      type: object
      description: As in the query.
      properties:
        profile: { $ref: "#/components/schemas/Profile" }
        kernels:
          type: array
          items: { type: string }
        lineTable: { type: boolean }
        stackBytes: { type: integer, minimum: 0, maximum: 1048576 }
    CompileRequest:
      type: object
      required: [source]
      properties:
        source: { type: string, description: The PTX. }
        options: { $ref: "#/components/schemas/Options" }
    Translation:
      type: object
      required: [key, spirv, kernels, globals, requires, diagnostics]
      properties:
        key: { $ref: "#/components/schemas/Sha256" }
        spirv: { type: string, format: byte }
        kernels:
          type: array
          items: { $ref: "#/components/schemas/Kernel" }
        globals:
          type: array
          items: { $ref: "#/components/schemas/Global" }
        requires: { $ref: "#/components/schemas/Requirements" }
        diagnostics:
          type: array
          description: Warnings.
          items: { $ref: "#/components/schemas/Diagnostic" }
    Kernel:
      type: object
      description: How to launch one `.entry`.
      required:
        - name
        - entryPoint
        - shape
        - parameters
        - hiddenArguments
        - sharedBytes
        - localBytes
        - scratchBytesPerThread
        - launchBounds
      properties:
        name: { type: string }
        entryPoint: { type: string, description: The name to give `clCreateKernel`. }
        shape: { type: string, enum: [direct, subgroup, resumable] }
        parameters:
          type: array
          items: { $ref: "#/components/schemas/KernelParameter" }
        hiddenArguments:
          type: array
          description: The arguments that follow the parameters, in order.
          items:
            type: string
            enum:
              [zero, data, control, heap, scratch, shared, dynamic-shared-bytes,
               grid-x, grid-y, grid-z, block-x, block-y, block-z]
        sharedBytes: { type: integer, format: int64, description: Static shared memory. }
        localBytes: { type: integer, format: int64, description: "Each thread's, with its stack." }
        scratchBytesPerThread: { type: integer, format: int64 }
        launchBounds: { $ref: "#/components/schemas/LaunchBounds" }
    KernelParameter:
      type: object
      description: Passed by value, as the bytes that `cuLaunchKernel` would pass.
      required: [name, size, alignment]
      properties:
        name: { type: string }
        size: { type: integer }
        alignment: { type: integer }
    LaunchBounds:
      type: object
      description: "`.maxntid` and `.reqntid`, each as x, y and z."
      properties:
        maxThreads:
          type: array
          items: { type: integer }
        requiredThreads:
          type: array
          items: { type: integer }
    Global:
      type: object
      description: A `.global` or `.const` variable, at `offset` in the module's data block.
      required: [name, space, offset, size, alignment]
      properties:
        name: { type: string }
        space: { type: string }
        offset: { type: integer, format: int64 }
        size: { type: integer, format: int64 }
        alignment: { type: integer }
    Requirements:
      type: object
      description: What the module needs of its device and loader.
      required: [spirvVersion, capabilities, extensions, dataBytes, dataAlignment]
      properties:
        spirvVersion: { type: string }
        capabilities:
          type: array
          items: { type: string }
        extensions:
          type: array
          items: { type: string }
        subgroupSize: { type: integer }
        dataBytes: { type: integer, format: int64, description: The size of the data block. }
        dataAlignment: { type: integer }
        initializer:
          type: string
          description: The entry point that gives the data block its initial values.
    Diagnostic:
      type: object
      description: Positions count from 1, columns in code points. The end is exclusive.
      required: [severity, code, message, line, column, endLine, endColumn]
      properties:
        severity: { type: string, enum: [error, warning] }
        code:
          type: string
          description: Stable. Starts with `unsupported` for valid PTX that cannot be translated.
        message: { type: string }
        line: { type: integer, minimum: 1 }
        column: { type: integer, minimum: 1 }
        endLine: { type: integer, minimum: 1 }
        endColumn: { type: integer, minimum: 1 }
        help: { type: string }
    Problem:
      type: object
      description: RFC 9457.
      required: [title, status, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string }
        diagnostics:
          type: array
          items: { $ref: "#/components/schemas/Diagnostic" }
        units:
          type: array
          description: The choices for `unit`.
          items: { $ref: "#/components/schemas/TranslationUnit" }
    TranslationUnit:
      type: object
      required: [unit, architecture, architectures, bytes]
      properties:
        unit: { type: integer }
        architecture: { type: string, description: That of the PTX which would be taken. }
        architectures:
          type: array
          items: { type: string }
        bytes: { type: integer, format: int64 }
    BatchItem:
      type: object
      required: [source]
      properties:
        id: { description: "Any JSON value, which the result repeats." }
        source: { type: string }
        options: { $ref: "#/components/schemas/Options" }
    BatchResult:
      type: object
      required: [status]
      properties:
        id: { description: Absent if the line could not be read. }
        line:
          type: integer
          format: int64
          description: From 1. Absent from a last result that says why the rest was not read.
        status: { type: integer, description: As `POST /compile` would have answered. }
        cacheStatus: { type: string }
        result: { $ref: "#/components/schemas/Translation" }
        problem: { $ref: "#/components/schemas/Problem" }
    StageList:
      type: object
      required: [stages]
      properties:
        stages:
          type: array
          items: { type: string }
    Inspection:
      type: object
      required: [functions, diagnostics]
      properties:
        functions:
          type: array
          items: { $ref: "#/components/schemas/IrFunction" }
        diagnostics:
          type: array
          description: Warnings.
          items: { $ref: "#/components/schemas/Diagnostic" }
    IrFunction:
      type: object
      required: [name, text, blocks]
      properties:
        name: { type: string }
        text: { type: string }
        blocks:
          type: array
          description: The entry comes first.
          items: { $ref: "#/components/schemas/IrBlock" }
    IrBlock:
      type: object
      required: [label, instructions, successors]
      properties:
        label: { type: string }
        instructions:
          type: array
          items: { type: string }
        successors:
          type: array
          description: Labels.
          items: { type: string }
    DeviceList:
      type: object
      required: [devices]
      properties:
        devices:
          type: array
          items: { $ref: "#/components/schemas/Device" }
        message: { type: string, description: Why there are none. }
    Device:
      type: object
      required:
        [id, platform, name, type, driver, spirvVersion, computeUnits, memoryBytes, maxSharedBytes, maxThreads, features]
      properties:
        id: { type: string, description: The same for the same model and driver on any worker. }
        platform: { type: string }
        name: { type: string }
        type: { type: string, enum: [gpu, cpu, accelerator] }
        driver: { type: string }
        spirvVersion: { type: string, description: The highest that it takes. }
        computeUnits: { type: integer }
        memoryBytes: { type: integer, format: int64, description: The most that one execution may use. }
        maxSharedBytes: { type: integer, format: int64 }
        maxThreads: { type: integer, description: The largest work-group. }
        features:
          type: array
          description: Some of `fp64`, `int64-atomics` and `subgroup32`.
          items: { type: string }
    ExecutionRequest:
      type: object
      required: [source, launches]
      properties:
        source: { type: string }
        options: { $ref: "#/components/schemas/Options" }
        device: { type: string, description: "An id, or a part of a platform's or device's name in any case." }
        buffers:
          type: object
          additionalProperties: { $ref: "#/components/schemas/Buffer" }
        globals:
          type: object
          description: Written to the module's `.global` and `.const` variables before the first launch.
          additionalProperties: { $ref: "#/components/schemas/Buffer" }
        launches:
          type: array
          items: { $ref: "#/components/schemas/Launch" }
        read:
          type: array
          nullable: true
          description: The buffers to return; by default all.
          items: { type: string }
        heapBytes: { type: integer, format: int64, description: The room for `malloc`; by default 8 MiB. }
    Buffer:
      type: object
      description: Has one of `values`, `base64` and `count`. A reply has `base64`.
      required: [type]
      properties:
        type: { type: string, enum: [u8, s8, u16, s16, u32, s32, u64, s64, f16, f32, f64] }
        values:
          type: array
          nullable: true
          items: { type: number }
        base64: { type: string, format: byte, description: Little-endian elements. }
        count: { type: integer, format: int64, description: That many zeroed elements. }
    Launch:
      type: object
      required: [kernel, grid, block]
      properties:
        kernel: { type: string }
        grid:
          type: array
          description: In blocks; x, and perhaps y and z.
          items: { type: integer }
        block:
          type: array
          description: In threads; x, and perhaps y and z.
          items: { type: integer }
        sharedBytes: { type: integer, description: Dynamic shared memory. }
        args:
          type: array
          items: { $ref: "#/components/schemas/Argument" }
    Argument:
      type: object
      description: One scalar, or `buffer` with `offset`, or `base64` with `pointers`.
      properties:
        u8: { type: integer }
        s8: { type: integer }
        u16: { type: integer }
        s16: { type: integer }
        u32: { type: integer, format: int64 }
        s32: { type: integer }
        u64: { type: number }
        s64: { type: integer, format: int64 }
        f16: { type: number }
        f32: { type: number }
        f64: { type: number }
        buffer: { type: string }
        offset: { type: integer, format: int64, description: In bytes. }
        base64: { type: string, format: byte, description: An aggregate that is passed by value. }
        pointers:
          type: array
          nullable: true
          items: { $ref: "#/components/schemas/ArgumentPointer" }
    ArgumentPointer:
      type: object
      description: The aggregate's 8 bytes at `at` receive an address.
      required: [at, buffer]
      properties:
        at: { type: integer }
        buffer: { type: string }
        offset: { type: integer, format: int64 }
    Execution:
      type: object
      required: [id, status, device, buffers, launches, stdout]
      properties:
        id: { type: string }
        status:
          type: string
          enum: [queued, running, succeeded, trapped, crashed, timed-out, failed, cancelled]
        message: { type: string, description: Why it did not succeed. }
        device: { $ref: "#/components/schemas/Device" }
        profile: { $ref: "#/components/schemas/Profile" }
        buffers:
          type: object
          description: Filled if it succeeded or trapped, like `launches` and `stdout`.
          additionalProperties: { $ref: "#/components/schemas/Buffer" }
        launches:
          type: array
          items: { $ref: "#/components/schemas/LaunchTiming" }
        stdout: { type: string }
        stdoutTruncated: { type: boolean, description: Whether the kernels printed more than 4 MiB. }
    LaunchTiming:
      type: object
      required: [kernelNanos]
      properties:
        kernelNanos: { type: integer, format: int64, description: By the device's own clock. }
    CacheTier:
      type: string
      enum: [memory, disk, valkey]
    CacheStatistics:
      type: object
      required: [tiers]
      properties:
        tiers:
          type: array
          items: { $ref: "#/components/schemas/TierStatistics" }
    TierStatistics:
      type: object
      required: [tier, hits, misses, damaged, failures]
      properties:
        tier: { $ref: "#/components/schemas/CacheTier" }
        hits: { type: integer, format: int64 }
        misses: { type: integer, format: int64 }
        damaged: { type: integer, format: int64, description: Entries that failed their checksum. }
        failures: { type: integer, format: int64, description: Reads and writes that failed. }
        usage: { $ref: "#/components/schemas/TierUsage" }
    TierUsage:
      type: object
      description: Absent for Valkey, which keeps its own account.
      required: [entries, bytes, maxBytes]
      properties:
        entries: { type: integer, format: int64 }
        bytes: { type: integer, format: int64 }
        maxBytes: { type: integer, format: int64 }
    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, example: UP }
