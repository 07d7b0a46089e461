/** The content-addressed cache, in memory, on disk and in Valkey. */
@NullMarked
package dev.ptxport.service.cache;

import org.jspecify.annotations.NullMarked;
