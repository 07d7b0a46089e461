package dev.ptxport.service.web;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Limits on request bodies, all counted after decoding.
 *
 * @param maxSize the largest body, or line of a batch
 * @param bytesInFlight all bodies that are arriving or being worked on; unset, an eighth of the
 *     heap
 * @param uploadTimeout the time in which a body must arrive
 */
@ConfigurationProperties("ptxport.requests")
public record RequestProperties(
    @DefaultValue("128MB") DataSize maxSize,
    @Nullable DataSize bytesInFlight,
    @DefaultValue("2m") Duration uploadTimeout) {}
