package dev.ptxport.service.compile;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;

/** The forms in which a client may ask for a translation. */
enum Representation {
  BINARY(MediaType.APPLICATION_OCTET_STREAM, MediaType.APPLICATION_OCTET_STREAM_VALUE, ""),
  JSON(MediaType.APPLICATION_JSON, MediaType.APPLICATION_JSON_VALUE, "-json"),
  ASSEMBLY(MediaType.TEXT_PLAIN, "text/plain;charset=UTF-8", "-text");

  @SuppressWarnings("ImmutableEnumChecker")
  private final MediaType mediaType;

  final String contentType;
  final String tagSuffix;

  Representation(MediaType mediaType, String contentType, String tagSuffix) {
    this.mediaType = mediaType;
    this.contentType = contentType;
    this.tagSuffix = tagSuffix;
  }

  /** The form that {@code Accept} names with the highest quality, the first of equals. */
  static Representation wantedBy(HttpServletRequest request) {
    Representation best = BINARY;
    double bestQuality = 0;
    for (MediaType accepted : acceptedBy(request)) {
      for (Representation candidate : values()) {
        if (accepted.equalsTypeAndSubtype(candidate.mediaType)
            && accepted.getQualityValue() > bestQuality) {
          best = candidate;
          bestQuality = accepted.getQualityValue();
        }
      }
    }
    return best;
  }

  private static List<MediaType> acceptedBy(HttpServletRequest request) {
    try {
      return MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT));
    } catch (InvalidMediaTypeException e) {
      return List.of();
    }
  }
}
