package dev.ptxport.service.compile;

import dev.ptxport.service.security.Quota;
import dev.ptxport.service.web.BoundedRequest;
import dev.ptxport.service.web.ContentCoding;
import dev.ptxport.service.web.Failures;
import dev.ptxport.service.web.Problem;
import dev.ptxport.service.web.Uploads;
import dev.ptxport.translator.api.Options;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.slf4j.MDC;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Translates a stream of modules, and streams each result back as it finishes. */
@RestController
final class BatchController {
  /*
   * The request's thread reads lines, and a virtual thread translates and answers each. Two things
   * make the reader wait, which TCP passes on to the client. All batches share a few places in the
   * pool, so that they cannot fill its queue. And each batch has a window of lines whose results
   * are not yet sent, wide enough for a client that uploads everything before it reads.
   */

  private static final int WINDOW_BYTES = 32 << 20;
  private static final int LEAST_LINE_BYTES = 4 << 10;
  private static final int PLACES_PER_THREAD = 2;

  private final CompileService compiler;
  private final Uploads uploads;
  private final Semaphore places;

  BatchController(CompileService compiler, Uploads uploads, CompileProperties properties) {
    this.compiler = compiler;
    this.uploads = uploads;
    int room = properties.threadCount() + properties.queueLength() / 2;
    places = new Semaphore(Math.min(PLACES_PER_THREAD * properties.threadCount(), room), true);
  }

  @PostMapping("/compile/batch")
  void compile(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Options options = OptionParser.fromQuery(request);
    BoundedRequest body = BoundedRequest.of(request);
    response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
    try (var results = new BatchResults(ContentCoding.forReply(request).open(response))) {
      var batch = new Batch(options, CompileController.forbidsStoring(request), results);
      try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
        batch.run(new LineReader(body.unboundedStream(), uploads), request, threads);
      } catch (IOException e) {
        results.abandon(body.unreadable(e));
      } catch (Problem e) {
        results.abandon(e);
      } catch (InterruptedException e) {
        results.abandon(Problem.interrupted());
      }
    }
  }

  private final class Batch {
    private final Semaphore window = new Semaphore(WINDOW_BYTES);
    private final Options options;
    private final boolean afresh;
    private final BatchResults results;

    Batch(Options options, boolean afresh, BatchResults results) {
      this.options = options;
      this.afresh = afresh;
      this.results = results;
    }

    void run(LineReader lines, HttpServletRequest request, Executor threads)
        throws IOException, InterruptedException {
      while (results.isOpen()) {
        Quota.pace(request);
        LineReader.Line line = lines.next();
        if (line == null) {
          return;
        }
        if (line.isBlank()) {
          line.upload().close();
          continue;
        }
        int weight = Math.clamp(line.text().length, LEAST_LINE_BYTES, WINDOW_BYTES);
        window.acquireUninterruptibly(weight);
        places.acquireUninterruptibly();
        Map<String, String> logContext = MDC.getCopyOfContextMap();
        threads.execute(() -> {
          MDC.setContextMap(logContext);
          try {
            results.send(translate(line));
          } finally {
            line.upload().close();
            window.release(weight);
          }
        });
      }
    }

    private BatchResults.Result translate(LineReader.Line line) {
      JsonNode id = null;
      try {
        if (line.refusal() != null) {
          throw line.refusal();
        }
        ObjectNode json = Submission.parseObject(new ByteArrayInputStream(line.text()));
        id = json.remove("id");
        Compiled compiled = compiler.compile(Submission.fromJson(json, options), afresh);
        return BatchResults.Result.success(id, line.number(), compiled);
      } catch (RuntimeException | OutOfMemoryError e) {
        return BatchResults.Result.failure(id, line.number(), Failures.asProblem(e));
      } finally {
        places.release();
      }
    }
  }
}
