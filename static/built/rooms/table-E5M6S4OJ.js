/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-2GG6BAYY.js";import"./chunk-CSHXQN32.js";export{a as createTable};
