<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.troupe</groupId>
    <artifactId>troupe</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>cli</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.troupe</groupId>
      <artifactId>engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-ffm</artifactId>
      <version>4.6.0</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>troupe</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/filtered</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <!--
      Java opens every jar on its path as it starts. So the thin client gets a small jar of its own, and
      the engine one large jar, beside the few that the client shares or that Actors reads on their own.
    -->
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>jline-terminal,jline-terminal-ffm,akka-actor_2.13,akka-actor-typed_2.13</includeArtifactIds>
              <stripVersion>true</stripVersion>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
          <!-- The large jar can keep only one file of each name. -->
          <execution>
            <id>licences</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>dev.troupe</excludeGroupIds>
              <includes>**/*LICENSE*,**/*NOTICE*,about.html</includes>
              <excludes>**/*.class</excludes>
              <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
              <outputDirectory>${project.build.directory}/licences</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <createDependencyReducedPom>false</createDependencyReducedPom>
        </configuration>
        <executions>
          <execution>
            <id>client</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/lib/troupe-client.jar</outputFile>
              <artifactSet>
                <includes>
                  <include>dev.troupe:cli</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <includes>
                    <include>dev/troupe/client/**</include>
                    <include>dev/troupe/terminal/**</include>
                    <include>dev/troupe/launch/Troupe*</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Class-Path>jline-terminal.jar jline-terminal-ffm.jar</Class-Path>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
          <execution>
            <id>engine</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/lib/troupe.jar</outputFile>
              <artifactSet>
                <excludes>
                  <exclude>org.jline:*</exclude>
                  <!-- Akka's replicated data can be kept on disk through these. The farm has none. -->
                  <exclude>org.lmdbjava:*</exclude>
                  <exclude>com.github.jnr:*</exclude>
                  <!-- The farm's metrics are text. This is their binary format. -->
                  <exclude>io.prometheus:prometheus-metrics-exposition-formats</exclude>
                  <exclude>com.typesafe.akka:akka-actor_2.13</exclude>
                  <exclude>com.typesafe.akka:akka-actor-typed_2.13</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>module-info.class</exclude>
                    <!-- JNA is here to watch files on macOS, and brings a library for each of two dozen systems. -->
                    <exclude>%regex[com/sun/jna/(?!darwin)[^/]+/(lib)?jnidispatch.*]</exclude>
                    <!-- The farm compresses nothing with LZ4, which also has a version in plain Java. -->
                    <exclude>net/jpountz/util/*/*/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>reference.conf</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Class-Path>akka-actor_2.13.jar akka-actor-typed_2.13.jar jline-terminal.jar jline-terminal-ffm.jar</Class-Path>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
