<?xml version="1.0" encoding="UTF-8"?>
<!-- package.sh puts the glue and the native library in target/input, and then runs Maven. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>stelp</groupId>
  <artifactId>stelp</artifactId>
  <version>0.1.0</version>
  <name>stelp</name>
  <description>Check model-written Python, Java and SQL against a policy, and run the Python under guard.</description>
  <licenses>
    <license><name>MIT</name></license>
    <license><name>Apache-2.0</name></license>
  </licenses>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <kotlin.compiler.daemon>false</kotlin.compiler.daemon>
    <project.build.outputTimestamp>2020-01-01T00:00:00Z</project.build.outputTimestamp>
    <kotlin.version>2.2.21</kotlin.version>
    <!-- A host's BOM may hold Kotlin and coroutines back: these are the versions of Spring Boot 3.5. -->
    <kotlin.compiler.apiVersion>1.9</kotlin.compiler.apiVersion>
    <kotlin.compiler.languageVersion>2.0</kotlin.compiler.languageVersion>
    <coroutines.version>1.8.1</coroutines.version>
    <!-- There is no Java here, and the tests are in consumer/, which uses the installed jar. -->
    <maven.main.skip>true</maven.main.skip>
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>${kotlin.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlinx</groupId>
      <artifactId>kotlinx-coroutines-core-jvm</artifactId>
      <version>${coroutines.version}</version>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.18.1</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
      <version>2.23.0</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j-core</artifactId>
      <version>1.24.0</version>
      <optional>true</optional>
    </dependency>

    <!-- For build/HideInternals.java only. -->
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-metadata-jvm</artifactId>
      <version>${kotlin.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.8</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src/main/kotlin</sourceDirectory>
    <resources>
      <resource><directory>target/input/resources</directory></resource>
      <resource>
        <directory>../..</directory>
        <includes><include>LICENSE-*</include></includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>${kotlin.version}</version>
        <executions>
          <execution><goals><goal>compile</goal></goals></execution>
        </executions>
        <configuration>
          <sourceDirs>
            <dir>target/input/kotlin</dir>
          </sourceDirs>
          <jvmTarget>11</jvmTarget>
          <javaParameters>true</javaParameters>
          <args><arg>-Xjdk-release=11</arg></args>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution><phase>process-classes</phase><goals><goal>exec</goal></goals></execution>
        </executions>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <classpathScope>compile</classpathScope>
          <commandlineArgs>-classpath %classpath build/HideInternals.java target/classes</commandlineArgs>
        </configuration>
      </plugin>
      <plugin>
        <!-- An IDE takes the doc comments from here. -->
        <artifactId>maven-source-plugin</artifactId>
        <version>3.3.1</version>
        <executions>
          <execution><goals><goal>jar-no-fork</goal></goals></execution>
        </executions>
        <configuration><excludeResources>true</excludeResources></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <archive>
            <manifestEntries><Automatic-Module-Name>stelp</Automatic-Module-Name></manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
