// HTTP on 127.0.0.1, for one user alone.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace pfx {

struct WebRequest {
  std::string path;  ///< after the token and its slash
  std::string body;
  bool is_post = false;
};

struct WebReply {
  std::string body;
  std::string type = "application/json";
  int status = 200;
};

constexpr size_t kMaxRequestBytes = size_t{8} << 20;

/// It passes on only the requests that have its random token, and its own Host and Origin. They
/// come on many threads.
class WebServer {
 public:
  /// Port 0 is any free one. Throws an output Error if it cannot listen.
  WebServer(int port, std::function<WebReply(const WebRequest&)> answer);
  ~WebServer();

  [[nodiscard]] std::string address() const;
  /// Leads to that address, once. Other users can read a browser's command line, so it gets this.
  [[nodiscard]] std::string ticket() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pfx
