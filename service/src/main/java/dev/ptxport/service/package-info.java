/** The HTTP service, with one package for each feature. */
@NullMarked
package dev.ptxport.service;

import org.jspecify.annotations.NullMarked;
