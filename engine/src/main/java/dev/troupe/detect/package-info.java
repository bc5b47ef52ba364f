/** What a project does not say about itself: each spec's framework, and its Rojo project. */
package dev.troupe.detect;
