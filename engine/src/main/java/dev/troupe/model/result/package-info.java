/** What a run found, as reports see it. */
package dev.troupe.model.result;
