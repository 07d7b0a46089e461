<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ptxport</groupId>
    <artifactId>ptxport</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>picocli-recompiled</artifactId>
  <description>
    picocli (Apache License 2.0), compiled unchanged from its released sources. Its own jar has class
    files for Java 5, which the JVM's start-up cache cannot hold, and so doubles a command's start-up.
  </description>

  <properties>
    <picocli.version>4.7.7</picocli.version>
    <picocli.sources>${project.build.directory}/generated-sources/picocli</picocli.sources>
  </properties>

  <build>
    <sourceDirectory>${picocli.sources}</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>info.picocli</groupId>
                  <artifactId>picocli</artifactId>
                  <version>${picocli.version}</version>
                  <classifier>sources</classifier>
                  <includes>**/*.java</includes>
                  <outputDirectory>${picocli.sources}</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The code is not ours to lint or format. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration combine.self="override">
              <proc>none</proc>
              <compilerArgs combine.self="override">
                <arg>-nowarn</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
