/** What every endpoint shares: problems, request bodies, encodings and request logs. */
@NullMarked
package dev.ptxport.service.web;

import org.jspecify.annotations.NullMarked;
