/** The connection to Valkey, which holds all that nodes share. */
@NullMarked
package dev.ptxport.service.valkey;

import org.jspecify.annotations.NullMarked;
