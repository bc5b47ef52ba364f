/** testkit, the single file that jecs, Vide and ecr each keep a copy of. */
package dev.troupe.framework.testkit;
