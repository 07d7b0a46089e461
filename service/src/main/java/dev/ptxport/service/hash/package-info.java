/** The digest that names sources, results and API keys. The command uses it too. */
@NullMarked
package dev.ptxport.service.hash;

import org.jspecify.annotations.NullMarked;
